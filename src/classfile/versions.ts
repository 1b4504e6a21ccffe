// The major versions of class files.

export const JAVA_1 = 45;
export const JAVA_1_4 = 48;
export const JAVA_5 = 49;
export const JAVA_6 = 50;
export const JAVA_7 = 51;
export const JAVA_8 = 52;
export const JAVA_9 = 53;
export const JAVA_11 = 55;
export const JAVA_12 = 56;
export const JAVA_16 = 60;
export const JAVA_17 = 61;
export const JAVA_25 = 69;

export function releaseOf(majorVersion: number): number {
  return majorVersion - JAVA_1 + 1;
}

/** What to do about a class file that is newer than `newest`. */
export function recompileAdvice(majorVersion: number, newest: number): string {
  const release = releaseOf(newest);
  return (
    `It was compiled for Java ${releaseOf(majorVersion)}, and this is Java ${release}: ` +
    (majorVersion <= JAVA_25 ? "run it on Java 25 (--java 25), " : "") +
    `compile it with --release ${release}, or use a build of it for Java ${release} or older.`
  );
}
