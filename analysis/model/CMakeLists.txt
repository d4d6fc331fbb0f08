sf_module(model PUBLIC sf_data PRIVATE PkgConfig::GSL)
