sf_module(run PUBLIC sf_machine sf_model)
