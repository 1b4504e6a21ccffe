// Prints what Measure prints in the page. Arguments: the folder of classes, the file for javac, an option, the workload.

import "../src/ui/automation/api.ts";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { withPage } from "./browser.ts";

const [folder, source, option, workload] = process.argv.slice(2);
const classes = readdirSync(folder).map((name) => ({ name, bytes: [...readFileSync(join(folder, name))] }));
/** The page itself would compile a `.java` file. */
const input = { name: `${basename(source)}.txt`, text: readFileSync(source, "utf8") };

const { output, errorOutput } = await withPage((page) =>
  page.evaluate(
    async ({ classes, input, option, workload }) => {
      const files = classes.map(({ name, bytes }) => [name, new Uint8Array(bytes)]);
      await window.vitrine.open({ ...Object.fromEntries(files), [input.name]: input.text });
      const vmOptions = [option, `-Dsource=${input.name}`, "-Doutput=/tmp"];
      return window.vitrine.run({ main: "Measure", args: [workload, "3"], vmOptions });
    },
    { classes, input, option, workload },
  ),
);
process.stderr.write(errorOutput);
console.log(output);
