// Finds the binary, which comes in an optional dependency for each platform.

/** The one that PLAYMONEY_BIN names, or else the packaged one. */
export function findProgram(): string {
  return process.env.PLAYMONEY_BIN || packagedProgram();
}

export function packagedProgram(): string {
  const name = `playmoney-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/playmoney${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    const supported = Object.keys(require("../package.json").optionalDependencies ?? {});
    const cause = supported.includes(name)
      ? `Its package ${name} is not installed. Install that too, or do not omit optional dependencies.`
      : `There are binaries in ${supported.join(", ")}. Build one with cargo, and name it in PLAYMONEY_BIN.`;
    throw new Error(`playmoney has no binary for ${process.platform} on ${process.arch}. ${cause}`);
  }
}
