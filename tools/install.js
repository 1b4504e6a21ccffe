// Installs the npm packages where they are missing or differ from the lock file. It runs before any of them is there,
// so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);

/** @param {string} path */
function readJson(path) {
  const url = new URL(path, root);
  return existsSync(url) ? JSON.parse(readFileSync(url, "utf8")) : undefined;
}

if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(`Vitrine needs Node 20 or later, and this is Node ${process.versions.node}.`);
  process.exit(1);
}

const { dependencies, devDependencies } = readJson("package.json");
const { packages } = readJson("package-lock.json");
const installed = Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
  const version = readJson(`node_modules/${name}/package.json`)?.version;
  return version !== undefined && version === packages[`node_modules/${name}`]?.version;
});

if (!installed) {
  console.error("Installing packages…");
  const command = "npm install --include=dev --no-save --no-audit --no-fund --global=false";
  process.exit(spawnSync(command, { cwd: root, shell: true, stdio: "inherit" }).status ?? 1);
}
