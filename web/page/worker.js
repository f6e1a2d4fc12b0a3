// Runs one job of the page. The library reads the user's files in place, a piece at a time.
"use strict";

importScripts("onnxsurg.js");

function reportProgress(line) {
  const [, done, total, stage] = line.match(/^(\d+) (\d+) (.*)/) ?? [];
  if (stage) {
    postMessage({ progress: { stage, done: Number(done), total: Number(total) } });
  }
}

function takeOutputs(FS) {
  const names = FS.readdir("/out").filter((name) => name !== "." && name !== "..");
  return names.map((name) => {
    // FS.readFile() would make one more copy of the weights.
    const { contents, usedBytes } = FS.lookupPath(`/out/${name}`).node;
    return new File(usedBytes ? [contents.subarray(0, usedBytes)] : [], name);
  });
}

async function run({ action, files = [], model = "", log = "", target = "", shapes = "", counts = [], output = "" }) {
  const lines = [];
  const library = await startLibrary({ print: (line) => lines.push(line), printErr: reportProgress });
  const { FS } = library;
  FS.mkdir("/in");
  FS.mkdir("/out");
  // Its readlink() fails for every file with an error that realpath() takes as final.
  delete FS.filesystems.WORKERFS.node_ops.readlink;
  FS.mount(FS.filesystems.WORKERFS, { files }, "/in");
  FS.chdir("/in");
  FS.writeFile("/log", log);

  library.callMain([action, model, log && "/log", target, shapes, output && `/out/${output}`, ...counts]);
  return { ...JSON.parse(lines.join("")), outputs: takeOutputs(FS) };
}

onmessage = async ({ data }) => {
  try {
    postMessage({ result: await run(data) });
  } catch (error) {
    const outOfMemory = error instanceof RangeError && !/call stack/.test(error.message);
    postMessage({ result: { error: String(error), out_of_memory: outOfMemory } });
  }
};
