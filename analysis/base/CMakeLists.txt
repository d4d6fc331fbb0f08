sf_module(base PUBLIC PkgConfig::GLIB m)
