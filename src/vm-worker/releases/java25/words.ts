import { typeName } from "../../../classfile/descriptors.ts";
import type { Release } from "../release.ts";

export const words: Release["words"] = {
  missingField: ({ referenced, name, descriptor }) =>
    `Class ${referenced.binaryName} does not have member field '${typeName(descriptor)} ${name}'`,

  notPermitted({ modules, loaders }, type, sealed, obstacle) {
    const [name, sealedName] = [type.binaryName, sealed.binaryName];
    if (obstacle === "unlisted")
      return `Failed listed permitted subclass check: class ${name} is not a permitted subclass of ${sealedName}`;
    const [own, other] = [type, sealed].map((each) =>
      obstacle === "module"
        ? `module '${modules.of(each)?.name ?? "unnamed module"}' with loader ${loaders.describe(each.loader)}`
        : `package '${each.packageName || "unnamed"}' with classloader ${loaders.describe(each.loader)}`,
    );
    const subclass = obstacle === "module" ? "subclass" : "non-public subclass";
    return `Failed same ${obstacle} check: ${subclass} ${name} is in ${own}, and sealed class ${sealedName} is in ${other}`;
  },
};
