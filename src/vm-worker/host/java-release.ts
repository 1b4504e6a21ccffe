/** The releases of Java that there is a runtime image for, the oldest first. */
export const JAVA_RELEASES = [17, 25] as const;

export type JavaRelease = (typeof JAVA_RELEASES)[number];

/** A program runs on it unless it needs more. */
export const DEFAULT_RELEASE: JavaRelease = 17;
export const NEWEST_RELEASE: JavaRelease = 25;

/** The major version of the class files that a release's javac writes. */
export function classFileVersionOf(release: number): number {
  return release + 44;
}

/** The oldest release that reads class files of this major version, or else the newest. */
export function releaseForClassFile(majorVersion: number): JavaRelease {
  return JAVA_RELEASES.find((release) => classFileVersionOf(release) >= majorVersion) ?? NEWEST_RELEASE;
}

/** The folder of a release's image, in `public` and in the site. */
export function imageFolderName(release: JavaRelease): string {
  return release === DEFAULT_RELEASE ? "runtime" : `runtime-${release}`;
}

/** For a build that found no JDK of a release other than the default. */
export function withoutImage(release: JavaRelease): string {
  return (
    `This Vitrine was built without Java ${release}. Install a JDK ${release} (openjdk-${release}-jdk-headless, or ` +
    `Temurin from https://adoptium.net), or set VITRINE_JDK_${release} to the folder of one, and build Vitrine again.`
  );
}
