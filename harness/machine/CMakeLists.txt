sf_module(machine PUBLIC sf_data PRIVATE PkgConfig::HWLOC)
