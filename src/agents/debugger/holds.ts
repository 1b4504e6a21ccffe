import type { Environment, JavaThread } from "../api/index.ts";

/** Every reason for which the debugger keeps threads from running, and the suspensions that follow from them. */
export class Holds {
  /** The whole program is paused. */
  all = false;
  readonly pausedAlone = new Set<JavaThread>();
  readonly frozen = new Set<JavaThread>();
  /** An evaluation's Java is running. Its events are not the program's. */
  isCalling = false;
  private readonly env: Environment;
  private work: "none" | "waiting" | "java" = "none";
  /** While Java runs for a job: the program's threads. Those that the job starts are free. */
  private bystanders: readonly JavaThread[] = [];
  private suspended = new Set<JavaThread>();
  private hasSuspendedAll = false;

  constructor(env: Environment) {
    this.env = env;
  }

  get isPaused(): boolean {
    return this.all || this.pausedAlone.size > 0;
  }

  stands(thread: JavaThread): boolean {
    return this.all || this.pausedAlone.has(thread) || this.frozen.has(thread);
  }

  /** What a job is doing. */
  setWork(work: Holds["work"]): void {
    if (work === this.work) return;
    this.work = work;
    this.bystanders = work === "java" ? this.env.getAllThreads() : [];
    this.apply();
  }

  /** Lets some of the program's threads run beside a job's Java. Returns whether there were any. */
  admit(test: (thread: JavaThread) => boolean): boolean {
    const before = this.bystanders;
    this.bystanders = before.filter((thread) => !test(thread));
    this.apply();
    return this.bystanders.length < before.length;
  }

  /** After a change to the reasons. */
  apply(): void {
    const { env, work } = this;
    const wanted = new Set([...this.pausedAlone, ...this.frozen, ...this.bystanders]);
    for (const thread of this.suspended) if (!wanted.has(thread)) env.resumeThread(thread);
    for (const thread of wanted) if (!this.suspended.has(thread)) env.suspendThread(thread);
    this.suspended = wanted;
    const all = work === "waiting" || (this.all && work === "none");
    if (all === this.hasSuspendedAll) return;
    this.hasSuspendedAll = all;
    if (all) env.suspendAllThreads();
    else env.resumeAllThreads();
  }
}
