import type { ProgramCommand, ProgramEvent, Queries, Reply, Request, VmSettings } from "../../protocol/index.ts";
import type { Channel, Connect } from "./channel.ts";

export type Ask = <Query extends keyof Queries>(
  query: Query,
  params: Queries[Query]["params"],
) => Promise<Queries[Query]["result"]>;

/** One VM in its worker: first a booting spare, then the home of one run. */
export class Program {
  readonly settings: VmSettings;
  listener: (event: Exclude<ProgramEvent, Reply>) => void = () => {};
  readonly #channel: Channel<ProgramCommand>;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #nextId = 0;

  constructor(connect: Connect<ProgramCommand, ProgramEvent>, imageUrl: string, settings: VmSettings) {
    this.settings = settings;
    this.#channel = connect((event) => {
      if (event.type !== "reply") return this.listener(event);
      this.#waiting.get(event.id)?.(event);
      this.#waiting.delete(event.id);
    });
    this.post({ type: "boot", imageUrl, settings });
  }

  post(command: ProgramCommand): void {
    this.#channel.post(command);
  }

  readonly ask: Ask = (query, params) =>
    new Promise((resolve, reject) => {
      const id = this.#nextId++;
      this.#waiting.set(id, (reply) => ("error" in reply ? reject(new Error(reply.error)) : resolve(reply.result)));
      this.post({ type: "request", id, query, params } as Request);
    });

  close(): void {
    this.#channel.close();
    for (const [id, answer] of this.#waiting) answer({ type: "reply", id, error: "The program has ended." });
    this.#waiting.clear();
  }
}
