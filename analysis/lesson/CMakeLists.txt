sf_module(lesson PUBLIC sf_report)
