sf_module(report PUBLIC sf_data PRIVATE sf_model)
