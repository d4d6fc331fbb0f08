sf_module(data PUBLIC sf_base PkgConfig::JANSSON PRIVATE PkgConfig::YAJL)
