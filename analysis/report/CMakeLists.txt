sf_module(report PUBLIC sf_data sf_model)
