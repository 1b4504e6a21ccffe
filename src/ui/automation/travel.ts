import * as v from "valibot";
import type { Children, RecordingStatus, Value } from "../../protocol/index.ts";
import { type Share, zipShare } from "../share/format.ts";
import { selectedFrame, valueOrThrow } from "../store/frame-actions.ts";
import { hasMoment } from "../store/moment.ts";
import { canTravel } from "../store/recording.ts";
import type { AppState, AppStore } from "../store/state.ts";
import type { State, Travel } from "./api.ts";
import { checked, whole } from "./arguments.ts";
import { launched, settle } from "./settle.ts";

const momentSchema = v.strictObject({ ticks: whole(0), place: v.optional(v.array(v.number())) });

/** More than any class has fields. */
const MOST_FIELDS = 65_535;

/** The row of Variables that `a.b.c`, `a[i]` or a field's bare name would be. */
async function placeOf(state: AppState, expression: string): Promise<{ ref: number; index: number; raw?: boolean }> {
  const frame = selectedFrame(state);
  const read = async (text: string): Promise<Value | undefined> =>
    valueOrThrow(await state.ask("evaluate", { ...frame, expression: text }));
  const [, array, index] = /^(.+)\[([^[\]]+)\]$/.exec(expression.trim()) ?? [];
  const elements = array === undefined ? undefined : (await read(array))?.children;
  if (elements) return { ref: elements.ref, index: Number((await read(index))?.plain) };

  const [, owner, name] = /^(?:(.+)\.)?([^.]+)$/.exec(expression.trim()) ?? [];
  const { variables, statics } = await state.ask("variables", frame);
  const object = owner ? await read(owner) : variables.find(({ role }) => role === "this")?.value;
  const lists: (Children | undefined)[] = [object?.rawChildren ?? object?.children, owner ? undefined : statics];
  for (const { ref } of lists.filter((list) => list !== undefined)) {
    const raw = ref === object?.rawChildren?.ref;
    const fields = (await state.ask("children", { ref, start: 0, count: MOST_FIELDS, raw })).variables;
    const found = fields.findIndex((field) => field.name === name && field.traceable);
    if (found >= 0) return { ref, index: found, raw };
  }
  throw new Error(`${expression} is neither a field nor an element of an array.`);
}

export function travelActions(store: AppStore): Travel {
  const app = store.getState;

  async function recorded(): Promise<RecordingStatus> {
    await launched(store);
    await app().pauseShown();
    const { recording } = app();
    if (!recording || !canTravel(app())) throw new Error("There is no recording. Start the program with Debug.");
    return recording;
  }

  async function back(action: () => unknown): Promise<State> {
    await recorded();
    if (app().phase === "running") throw new Error("The program is not paused.");
    await action();
    return settle(store);
  }

  async function share(options?: { moment?: boolean }): Promise<Share> {
    await app().pauseShown();
    return app().makeShare({ moment: options?.moment ?? hasMoment(app()) });
  }

  return {
    stepBack: () => back(() => app().stepBack("over")),
    stepBackInto: () => back(() => app().stepBack("into")),
    stepBackOut: () => back(() => app().stepBack("out")),
    runBack: () => back(() => app().travel({ type: "runBack" })),

    runBackToWrite: (expression) =>
      back(async () => {
        const target = await placeOf(app(), checked("The expression", v.string(), expression));
        app().travel({ type: "runBackToWrite", target });
      }),

    async travelTo(moment) {
      const { startTicks, end } = await recorded();
      const to = checked("The moment", v.union([v.picklist(["start", "present"]), momentSchema]), moment);
      app().travel({ type: "travel", to: to === "start" ? { ticks: startTicks } : to === "present" ? end : to });
      return settle(store);
    },

    async timeline() {
      const { startTicks, now, end, inPast } = await recorded();
      return { start: { ticks: startTicks }, now, end, inPast };
    },

    async shareLink(options) {
      const links = await app().linksTo(await share(options));
      if (!links) throw new Error("This is too large for a link. Share it as a file.");
      return links.link;
    },

    shareFile: async (options) => zipShare(await share(options), { compress: true }),
  };
}
