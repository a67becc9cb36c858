import { YAMLException } from 'js-yaml';
import type { Json } from '../json.ts';
import { toYaml } from './emit.ts';
import { load, type Recalled } from './manifests.ts';
import type { Source } from './parse.ts';

export type Recall = (sources: readonly Source[]) => Recalled;

/** A line of three dashes. With the dashes before the look-behind, V8 finds it several times faster. */
const SEPARATOR = /---(?<=(?:^|\n)---)\n/;

/** Whether some text is one document, whatever stands before and after it. */
const standsAlone = (text: string) => (text === '' || text.endsWith('\n')) && !/^(?:---|\.\.\.|%)/m.test(text);

/**
 * Most of a fleet's old output is the very text of its new objects, and writing costs a fraction of reading. The rest
 * is read in one call, because js-yaml takes four times as long over many.
 */
export function recalling(objects: readonly Json[]): Recall {
  return (sources) => {
    const known = new Map(sources.length ? objects.map((object) => [toYaml(object), object]) : []);
    const files = sources
      .map((source) => ({ source, pieces: source.text.split(SEPARATOR).map((text) => known.get(text) ?? text) }))
      .filter(({ pieces }) => pieces.every((piece) => typeof piece !== 'string' || standsAlone(piece)));
    const rest = files.flatMap(({ pieces }) => pieces.filter((piece) => typeof piece === 'string'));
    try {
      const read = load(rest.map((text) => `---\n${text}`).join('')).reverse();
      const documentOf = (piece: Json) => (typeof piece === 'string' ? (read.pop() ?? null) : piece);
      return new Map(files.map(({ source, pieces }) => [source, pieces.map(documentOf)]));
    } catch (error) {
      // Only a file on its own gives the line of its mistake.
      if (error instanceof YAMLException) return new Map();
      throw error;
    }
  };
}
