import { isObject, type Json } from '../../lib/json.ts';
import { titleOf, type KubeObject } from '../../lib/kube.ts';
import { valueAt, type Path } from '../../lib/paths.ts';
import { blame } from '../blame.ts';
import { STAGE_RULES } from '../stage-rules.ts';
import { report, type Bundle, type OpenBundle, type Run } from '../stage.ts';

const KIB = 1024;
/** etcd's default for a request, less what the server adds to an object. */
const OBJECT_BYTES = 1536 * KIB - 16 * KIB;
const ANNOTATION_BYTES = 256 * KIB;
/** No escaping or nesting makes an object of either size from an intent this small. */
const LIGHT = 8 * KIB;

const bytesOf = (value: Json | undefined) => Buffer.byteLength(JSON.stringify(value ?? ''));

/** The deepest place that holds most of a value's bytes. */
function bulkOf(value: Json | undefined): Path {
  if (typeof value !== 'object' || value === null) return [];
  const half = bytesOf(value) / 2;
  const [key, member] = Object.entries(value).find(([, each]) => bytesOf(each) > half) ?? [];
  return key === undefined ? [] : [isObject(value) ? key : Number(key), ...bulkOf(member)];
}

function culpritOf(bundle: Bundle, object: KubeObject, bytes: number): Path {
  const spec = (bundle as Partial<OpenBundle>).cluster?.spec as Json | undefined;
  const blamed = blame(bundle, object, bulkOf(object));
  // A group's files may stand under `nodes`, outside the group.
  const start = bytesOf(valueAt(spec, blamed)) > bytes / 20 || !spec ? blamed : [];
  return [...start, ...bulkOf(valueAt(spec, start))];
}

function annotationBytes({ metadata: { annotations = {} } }: KubeObject): number {
  return Buffer.byteLength(Object.entries(annotations).flat().join(''));
}

export function fitsStore(bundle: Bundle, run: Run): void {
  if ((bundle.weight ?? Infinity) <= LIGHT && !bundle.patched?.size) return;
  for (const object of bundle.objects) {
    const [what, bytes, most] =
      annotationBytes(object) > ANNOTATION_BYTES
        ? [`the annotations of ${titleOf(object)}`, annotationBytes(object), ANNOTATION_BYTES]
        : [titleOf(object), bytesOf(object), OBJECT_BYTES];
    if (bytes <= most) continue;
    report(run, bundle, STAGE_RULES.size, culpritOf(bundle, object, bytes), {
      message: `${what} would have a size of ${Math.ceil(bytes / KIB)} KiB, past the limit of ${most / KIB} KiB that an API server stores`,
    });
  }
}
