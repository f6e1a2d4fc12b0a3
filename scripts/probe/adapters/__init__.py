"""One file for each runtime, with `run(model, inputs, output_names)`, which gives the outputs."""
