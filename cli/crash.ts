import { readFileSync, realpathSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';

/** Where a frame lies in the bundle, which scripts/launcher.js compiles under this name. */
const BUNDLE_FRAME = /\bcapifold:(\d+):(\d+)/g;

/** With the bundle's one line turned into source files, through the map beside the executable. */
export function stackOf({ stack = '' }: Error): string {
  let map: SourceMap;
  try {
    map = new SourceMap(
      JSON.parse(readFileSync(`${realpathSync(process.argv[1] ?? '')}.map`, 'utf8')) as SourceMapPayload,
    );
  } catch {
    // The executable also works as a single file.
    return stack;
  }
  return stack.replace(BUNDLE_FRAME, (frame, line: string, column: string) => {
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry)) return frame;
    return `${entry.originalSource.replace(/^\.\.\//, '')}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  });
}
