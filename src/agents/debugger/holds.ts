import type { Environment, JavaThread } from "../api/index.ts";

/** Every reason for which the debugger keeps threads from running, and the suspensions that follow from them. */
export class Holds {
  /** The whole program is paused. */
  all = false;
  readonly pausedAlone = new Set<JavaThread>();
  readonly frozen = new Set<JavaThread>();
  /** A job's Java is running. */
  isCalling = false;
  private readonly env: Environment;
  private work: "none" | "waiting" | "java" = "none";
  /** While Java runs for a job: the program's threads. Those that the job starts are free. */
  private bystanders: readonly JavaThread[] = [];
  /** Those that went on with the program's work meanwhile. */
  private readonly admitted = new Set<JavaThread>();
  private readonly claimed: JavaThread[] = [];
  private hasAdmitted = false;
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

  /** What an evaluation and its threads do springs no breakpoint, and ends no step. */
  ignores(thread: JavaThread): boolean {
    return this.isCalling && !this.admitted.has(thread);
  }

  /** What a job is doing. */
  setWork(work: Holds["work"]): void {
    if (work === this.work && !this.hasAdmitted) return;
    this.hasAdmitted = false;
    this.work = work;
    this.admitted.clear();
    this.bystanders = work === "java" ? this.env.getAllThreads() : [];
    this.apply();
  }

  /**
   * For a job's Java that waits. Lets the other threads run beside it: all, unless the program is paused, and else those
   * that pass the test. Returns whether there were any.
   */
  admit(test: (thread: JavaThread) => boolean): boolean {
    const free = this.bystanders.filter(
      (thread) => !this.claimed.includes(thread) && (this.all ? test(thread) : !this.stands(thread)),
    );
    const freed = new Set(free);
    this.bystanders = this.bystanders.filter((thread) => !freed.has(thread));
    if (!this.all) for (const thread of free) this.admitted.add(thread);
    this.apply();
    this.hasAdmitted ||= free.length > 0;
    return free.length > 0;
  }

  /** The thread stays where it is until what this returns is called, even while others are admitted. */
  claim(thread: JavaThread): () => void {
    this.claimed.push(thread);
    if (this.admitted.delete(thread)) {
      this.bystanders = [...this.bystanders, thread];
      this.apply();
    }
    return () => void this.claimed.splice(this.claimed.indexOf(thread), 1);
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
