# The command writes the script, so the two always agree.
eval "$(onnxsurg completion bash)"
