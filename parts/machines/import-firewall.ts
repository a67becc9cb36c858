import { mapFrom } from '../../contract/importing.ts';
import { PROTOCOL_NUMBERS, type FirewallRule } from '../../intent/firewall.ts';
import { equal, type JsonObject } from '../../lib/json.ts';
import { unless } from '../../lib/sparse.ts';
import { cniRules, CNIS } from '../addons/cni.ts';

const traffic = ({ protocol, ports, from, to }: FirewallRule) => ({ protocol, ports, from, to });

/** Reads firewall rules as `network.cni` and `network.allow`. */
export function firewallFields(rules: readonly FirewallRule[]): JsonObject {
  const has = (wanted: FirewallRule, among = rules) => among.some((rule) => equal(traffic(rule), traffic(wanted)));
  const cnis = Object.keys(CNIS)
    .sort()
    .filter((cni) => cniRules([cni]).every((rule) => has(rule)));
  const allow = mapFrom(
    rules.filter((rule) => !has(rule, cniRules(cnis))),
    ({ name, protocol, ports, from, to }) => [
      name.replace(/[^\w.]+/g, '-').replace(/^[\W_]+|[\W_]+$/g, ''),
      {
        protocol: unless(
          'tcp',
          Object.keys(PROTOCOL_NUMBERS).find((word) => PROTOCOL_NUMBERS[word] === protocol) ?? protocol,
        ),
        port: ports && (ports[0] === ports[1] ? ports[0] : ports.join('-')),
        from: unless('nodes', from.length === 1 ? from[0] : from),
        to: unless('nodes', to),
      },
    ],
  );
  return { cni: cnis.length > 1 ? cnis : unless('cilium', cnis[0] ?? 'none'), allow };
}
