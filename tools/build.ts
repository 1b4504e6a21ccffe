import { SetUpError, script } from "./commands.ts";
import { setUp, type Target, targets } from "./set-up.ts";

await script(async () => {
  const wanted = process.argv.slice(2) as Target[];
  const unknown = wanted.find((name) => !targets.includes(name));
  if (unknown) throw new SetUpError(`There is no target "${unknown}". There are: ${targets.join(", ")}.`);
  await setUp(wanted.length > 0 ? wanted : targets);
  return 0;
});
