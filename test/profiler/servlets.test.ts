import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { exportProfile } from "../../src/profile/export.ts";
import { sourcesIn } from "./scenarios.ts";
import { callsOf, javac, pathsOf, runnerIn, scratchFolder } from "./support.ts";

/** Debian's libservlet-api-java. */
const api = process.env.VITRINE_SERVLET_API ?? "/usr/share/java/servlet-api.jar";
const folder = scratchFolder();

test.skipIf(!existsSync(api))(
  "the tree splits by servlet path, and asking for the path counts for nothing",
  async () => {
    await javac("-cp", api, "-d", folder, ...sourcesIn("servlets"));
    const { profile } = runnerIn(folder, folder + delimiter + api);
    const [split, whole] = ["on", "off"].map((choice) => profile("site.Site", `include=site.*,servlets=${choice}`));
    const paths = pathsOf(split).filter((path) => /(render|store) \d/.test(path));
    expect(paths.map((path) => path.replace("main > Site.main > ", "").replaceAll("Site$Pages.", ""))).toEqual([
      "doGet > /cart > Site.render 2",
      "doGet > /a;b > Site.render 1",
      "doGet > Site.render 1",
      "Site.render 1",
      "doPost > /cart > Site.store 1",
      "doPost > /cart > doGet > Site.render 1",
    ]);
    expect(split.run.log).toEqual([]);
    expect(callsOf(split)).toEqual(callsOf(whole));
    expect(split.methods.find(({ method }) => method === "doGet").totalTicks).toBe(
      whole.methods.find(({ method }) => method === "doGet").totalTicks,
    );
    expect(exportProfile(split, "collapsed")).toMatch(
      /^site\.Site\.main;site\.Site\$Pages\.doGet;\/a_b;site\.Site\.render \d+$/m,
    );
  },
);
