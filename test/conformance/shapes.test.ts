import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { wordsOf } from '../../contract/plain-fields.ts';
import { jsonSchemaOf } from '../../intent/json-schema.ts';
import { groupOf } from '../../lib/kube.ts';
import { valueAt } from '../../lib/paths.ts';
import { REGISTRY } from '../../parts/index.ts';
import { needing } from '../support/project.ts';
import { crdsOf, MODULE_NAMES } from '../upstream/modules.ts';

/** Where a shape would refuse what the CRD admits. One that serves several places may have fields that some lack. */
function mismatches(shape, crd, path) {
  if (!crd) return [];
  const type = crd['x-kubernetes-int-or-string'] ? undefined : crd.type.replace('integer', 'number');
  if (String(shape.type).includes(',') ? type !== undefined : shape.type !== type) return [`${path} is a ${type}`];
  return [
    ...(shape.required ?? [])
      .filter((key) => !crd.required?.includes(key) || crd.properties[key].default !== undefined)
      .map((key) => `${path}.${key} may be left out`),
    ...Object.entries(shape.properties ?? {}).flatMap(([key, member]) =>
      mismatches(member, crd.properties?.[key], `${path}.${key}`),
    ),
    ...(shape.items ? mismatches(shape.items, crd.items, `${path}.*`) : []),
  ];
}

needing(test, 'go')("each kind's shape, and each plain field's place, agrees with upstream's CRD", () => {
  const crds = crdsOf(...MODULE_NAMES);
  const faults = REGISTRY.kinds.all
    .filter((kind) => groupOf(kind).endsWith('.x-k8s.io'))
    .flatMap((kind) => {
      const { versions } = crds.find(({ spec }) => spec.names.kind === kind.kind && spec.group === groupOf(kind)).spec;
      const { spec } = versions.find(({ name }) => kind.apiVersion.endsWith(`/${name}`)).schema.openAPIV3Schema
        .properties;
      const places = Object.keys(wordsOf(kind)).filter((place) => !kind.updates.words?.[place]);
      return [
        ...(kind.shape ? mismatches(jsonSchemaOf(kind.shape()), spec, kind.kind) : []),
        ...places
          .filter(
            (place) =>
              !valueAt(
                spec,
                place.split('.').flatMap((key) => ['properties', key]),
              ),
          )
          .map((place) => `${kind.kind}.${place} does not exist`),
      ];
    });
  assert.equal(faults, []);
});

test.run();
