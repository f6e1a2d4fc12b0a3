# What the page's worker runs. scripts/web puts it beside the page.
executable('onnxsurg', 'job.c', 'neighbours.c', '../cli/json.c', '../cli/terminal.c',
  '../cli/os_posix.c',
  dependencies: internal_dep,
  link_args: [
    '-lworkerfs.js',
    '-sALLOW_MEMORY_GROWTH',
    '-sENVIRONMENT=worker',
    '-sEXPORTED_RUNTIME_METHODS=callMain,FS',
    '-sEXPORT_NAME=startLibrary',
    '-sINVOKE_RUN=0',
    '-sMODULARIZE',
    '-sTOTAL_STACK=8MB',
  ],
)
