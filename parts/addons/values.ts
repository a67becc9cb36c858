import type { Reader } from '../../contract/addon.ts';
import type { Cluster } from '../../intent/cluster.ts';
import type { Addon } from '../../intent/schema/addons.ts';
import { mapText, namesOf, substituted, type Names } from '../../intent/substitution.ts';
import { equal, type Json, type JsonObject } from '../../lib/json.ts';
import { toYaml } from '../../lib/yaml/emit.ts';

// A HelmChartProxy's values are a Go template, which the add-on provider fills in from the Cluster.

const GO_BRACES = '{{"{{"}}';
const ENDPOINT = /\{\{ \.Cluster\.spec\.controlPlaneEndpoint\.(host|port)(?: \| trimPrefix `https:\/\/`)? \}\}/g;

/** Holds the place of what only the running Cluster knows. It forces quotes, and no user's text has its NULs. */
const late = (field: string) => `\0${field}\0`;
const LATE_IN_YAML = /\\u0000(host|port)\\u0000/g;

export function apiNames({ apiAddress }: Cluster): Record<'api.host' | 'api.port', string> {
  return { 'api.host': apiAddress?.host ?? late('host'), 'api.port': apiAddress?.port.toString() ?? late('port') };
}

export const namesInValues = (cluster: Cluster): Names => ({ ...namesOf(cluster), ...apiNames(cluster) });

export function valuesOf(cluster: Cluster, { values = {}, substitute }: Addon): JsonObject {
  return substitute ? substituted(values, namesInValues(cluster)) : values;
}

export function toTemplate(values: JsonObject, { dialect }: Cluster): string {
  const trimmed = (field: string) =>
    field === 'host' && dialect.hasUrlAsHost ? 'host | trimPrefix `https://`' : field;
  return toYaml(values)
    .replaceAll('{{', GO_BRACES)
    .replace(LATE_IN_YAML, (_, field: string) => `{{ .Cluster.spec.controlPlaneEndpoint.${trimmed(field)} }}`);
}

export function fromTemplate(file: string, template: string, read: Reader): Json | undefined {
  return read({ file, text: template.replace(ENDPOINT, '\\u0000$1\\u0000').replaceAll(GO_BRACES, '{{') })[0];
}

/** The fields of an add-on that give these values, which came from a template. */
export function valueFields(values: Json | undefined): JsonObject {
  const written = mapText(values, (text) =>
    text.replaceAll(late('host'), '{api.host}').replaceAll(late('port'), '{api.port}'),
  );
  return { values: written, substitute: equal(written, values) ? undefined : true };
}
