sf_module(jobs PUBLIC sf_measure)
