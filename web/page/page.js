// The form, and the jobs that it starts. Each job has a worker of its own, whose memory ends with it.
import { add, clearResults, showResults, sizeText, summary } from "./results.js";

// The result is held in one array, and browsers allow little more.
const MOST_BYTES = 2e9;
const TOO_LARGE = "That is more than this browser can hold. The onnxsurg command has no such limit.";
const OUTPUT_ENDINGS = { fix: "fixed", simplify: "simplified" };

const byId = (id) => document.getElementById(id);
const isModel = (file) => /\.onnx(txt|text)?$/i.test(file.name);
const isLog = (file) => /\.(log|txt)$/i.test(file.name);

let files = [];
let worker = null;

function say(text, isFailure = false) {
  Object.assign(byId("status"), { textContent: text, className: isFailure ? "failure" : "" });
}

function startJob(job, onProgress) {
  const started = new Worker("worker.js");
  const result = new Promise((resolve) => {
    started.onmessage = ({ data }) => (data.result ? resolve(data.result) : onProgress(data.progress));
    started.onerror = () => resolve({ error: "The library did not start. Is the page served by HTTP?" });
  });
  started.postMessage(job);
  return [started, result.finally(() => started.terminate())];
}

function showProgress({ stage, done, total }) {
  byId("stage").textContent = stage;
  if (total > 0) {
    byId("bar").value = done / total;
  } else {
    byId("bar").removeAttribute("value");
  }
}

function stop() {
  worker?.terminate();
  worker = null;
  byId("working").hidden = true;
}

function refusal({ action, model, log, counts }) {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > MOST_BYTES) {
    return `These files have ${sizeText(bytes)}, and the limit is ${sizeText(MOST_BYTES)}. ${TOO_LARGE}`;
  }
  if (!model && (action !== "check" || !log)) {
    return action === "check" ? "Choose a model or paste a log first." : "Choose a model first.";
  }
  const malformed = counts.find((count) => !/^.+=\d{1,18}$/.test(count));
  return malformed ? `A count is a node, "=" and a whole number, not "${malformed}".` : "";
}

function listedCounts() {
  const counts = byId("counts").value.replace(/\s*=\s*/g, "=").split(",");
  return counts.map((count) => count.trim()).filter(Boolean);
}

async function run(action) {
  stop();
  clearResults(byId("results"));
  const model = (files.find(isModel) ?? files[0])?.name ?? "";
  const ending = OUTPUT_ENDINGS[action];
  const job = {
    action,
    files,
    model,
    log: byId("log").value.trim(),
    target: byId("target").value,
    shapes: byId("shapes").value.trim(),
    counts: listedCounts(),
    output: ending && `${model.replace(/\.\w+$/, "")}.${ending}.onnx`,
  };
  if (refusal(job)) {
    return say(refusal(job), true);
  }

  say("");
  showProgress({ stage: "starting", total: 0 });
  byId("working").hidden = false;
  const [started, finished] = startJob(job, showProgress);
  worker = started;
  const result = await finished;
  if (worker !== started) {
    return; // A later job has taken its place.
  }
  stop();
  if (result.error) {
    return say(result.out_of_memory ? TOO_LARGE : result.error, true);
  }
  say(summary(job, result));
  showResults(byId("results"), result);
  byId("results").querySelector("a[download]")?.focus();
}

// FileReader goes by a byte-order mark, so it reads the UTF-16 that PowerShell writes.
function readText(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result ?? "");
    reader.readAsText(file);
  });
}

// A new model replaces the files so far. Data files alone are added to them.
async function take(chosen) {
  const others = chosen.filter((file) => !isLog(file));
  const replaced = (old) => others.some((file) => isModel(file) || file.name === old.name);
  files = [...files.filter((old) => !replaced(old)), ...others];
  byId("chosen").textContent = files.map((file) => `${file.name} (${sizeText(file.size)})`).join(", ");
  if (chosen.some(isLog)) {
    byId("log").value = await readText(chosen.find(isLog));
  }
  await run("check");
}

async function takeExample() {
  const read = async (name) => new File([await (await fetch(name)).blob()], name);
  byId("target").value = byId("shapes").value = byId("counts").value = "";
  await take(await Promise.all(["yolo_head.onnx", "yolo_head.log"].map(read)));
}

async function listTargets() {
  const { targets, error } = await startJob({ action: "targets" }, () => {})[1];
  if (error) {
    return say(error, true);
  }
  for (const { name, title } of targets) {
    add(byId("target"), "option", title).value = name;
  }
}

byId("files").onchange = ({ target }) => {
  const chosen = [...target.files];
  target.value = "";
  take(chosen);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (event.dataTransfer.files.length > 0) {
    event.preventDefault();
    take([...event.dataTransfer.files]);
  }
};
byId("form").onsubmit = (event) => {
  event.preventDefault();
  run(event.submitter.value);
};
byId("target").onchange = () => files.length > 0 && run("check");
byId("example").onclick = takeExample;
byId("cancel").onclick = () => {
  stop();
  say("Cancelled.");
};
listTargets();
