sf_module(cli PUBLIC sf_run sf_report)
