sf_module(process PUBLIC sf_bare sf_base)
