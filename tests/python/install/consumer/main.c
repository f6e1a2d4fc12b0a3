/* A user's program, which happens to use names that the library has inside: main IN OUT TARGET */
#include <stdio.h>
#include <stdlib.h>

#include <onnxsurg/onnxsurg.h>

const char onnx__model_proto__descriptor[] = "not the library's";

void model_new(void);
void node_new(void);

void model_new(void)
{
    abort();
}

void node_new(void)
{
    abort();
}

int main(int argc, char **argv)
{
    onnxsurg_model *model = NULL;
    if (argc != 4 || onnxsurg_model_load(argv[1], NULL, &model) ||
        onnxsurg_fix(model, argv[3], NULL, NULL) || onnxsurg_model_save(model, argv[2], NULL)) {
        fprintf(stderr, "%s\n", onnxsurg_last_error());
        onnxsurg_model_free(model);
        return 2;
    }
    onnxsurg_model_free(model);
    return 0;
}
