// npm's `prepare`: builds the package before it is packed, linked, or installed from a folder or a git URL. npm also
// runs it for a clone's own `npm install` and `npx vitrine`, which have no use for a build.
import { spawnSync } from "node:child_process";
import { relative } from "node:path";

const { npm_command: command = "", npm_config_local_prefix: project = "", npm_config_global: isGlobal } = process.env;
const isForClone = relative(project, ".") === "" && isGlobal !== "true";

if (!isForClone || ["pack", "publish", "link"].includes(command)) {
  // Standard output is npm's own: scripts read the name of the packed file from it.
  const { status } = spawnSync("npm run --silent --global=false build", { shell: true, stdio: ["ignore", 2, 2] });
  process.exit(status ?? 1);
}
