import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./paths.ts";

/** The licences of the npm packages that these files belong to, as one text to ship beside their bundle. */
export function licencesOf(files: Iterable<string>): string {
  const folders = [...files].flatMap((file) => /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const sections = [...new Set(folders.map((folder) => resolve(root, folder)))].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8").trim());
    return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return `${["# The libraries that are bundled here", ...sections].join("\n\n")}\n`;
}
