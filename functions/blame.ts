import { CONTROL_PLANE } from '../intent/group.ts';
import { annotation, isUsers, MARK, type KubeObject } from '../lib/kube.ts';
import type { Path } from '../lib/paths.ts';
import type { Bundle } from './stage.ts';

/** The part of the spec that an object stands for. */
export function sourceOf(object: KubeObject): Path {
  const [pool, zone, addon] = [MARK.pool, MARK.zone, MARK.addon].map((mark) => annotation(object, mark));
  const key = annotation(object, MARK.object);
  if (key !== undefined) return ['objects', key];
  if (pool !== undefined) return pool === CONTROL_PLANE ? ['controlPlane'] : ['pools', pool];
  return zone !== undefined ? ['zones', zone] : addon !== undefined ? ['addons', addon] : [];
}

/** The patch that wrote nearest to a place in an object, or else the object's source. */
export function blame(bundle: Bundle, object: KubeObject, path: Path = []): Path {
  const source = isUsers(object) ? [...sourceOf(object), 'manifest', ...path] : sourceOf(object);
  let best = { patch: source, shared: -1 };
  for (const { patch, wrote } of bundle.patched?.get(object) ?? []) {
    const differs = wrote.findIndex(
      (step, index) => index >= path.length || (step !== '-' && String(step) !== String(path[index])),
    );
    const shared = differs < 0 ? wrote.length : differs;
    // A merge mirrors the object, so the very key that is wrong can be pointed at.
    const inMerge = patch[2] === 'merge' && shared === Math.min(wrote.length, path.length) && path.length > 0;
    if (shared >= best.shared) best = { patch: inMerge ? [...patch.slice(0, 3), ...path] : patch, shared };
  }
  return best.patch;
}
