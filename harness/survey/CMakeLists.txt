sf_module(survey PUBLIC sf_run)
