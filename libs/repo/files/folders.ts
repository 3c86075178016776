/** Empty for a file at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** What `lookUp` gives for the nearest folder at or above `folder` that has an answer. */
export function nearest<Value>(folder: string, lookUp: (folder: string) => Value | undefined): Value | undefined {
  return lookUp(folder) ?? (folder === '' ? undefined : nearest(folderOf(folder), lookUp));
}
