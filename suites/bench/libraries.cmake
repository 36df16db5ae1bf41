# The host writes and checks hundreds of megabytes for each transfer.
target_compile_options(clrun_bench PRIVATE -ftree-vectorize)
