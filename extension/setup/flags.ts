// The flags of a line that starts this program. The idle hook loads this, so it imports nothing.

export function valueOf(flags: string[], name: string): string | undefined {
  return flags.includes(name) ? flags[flags.indexOf(name) + 1] : undefined;
}

/** A flag that is there keeps its place. Without a value, it goes. */
export function withFlag(flags: string[], name: string, value?: string): string[] {
  const at = flags.includes(name) ? flags.indexOf(name) : flags.length;
  return [...flags.slice(0, at), ...value ? [name, value] : [], ...flags.slice(at + 2)];
}
