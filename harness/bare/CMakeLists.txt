sf_module(bare)
