find_library(CSV_LIBRARY csv REQUIRED)
sf_module(import PUBLIC sf_data PRIVATE ${CSV_LIBRARY})
