import { output } from '../../support/project.ts';
import { requireIsolation } from '../../upstream/isolation.ts';

/** The host's addresses on the machines' network. Nothing is routed beyond it. */
export const HOST = {
  proxy: '10.7.0.1',
  balancer: '10.7.0.2',
  mirror: '10.7.0.3',
  issuer: '10.7.0.4',
  behindProxy: '10.7.0.5',
};

const ip = (command) => output('ip', command.split(' '));
let last = 9;

function createBridge() {
  requireIsolation();
  // A bridge with no address of its own takes that of a port, and so would change it as machines come.
  ip('link add lab up address 02:00:00:00:00:01 type bridge');
  for (const address of Object.values(HOST)) ip(`address add ${address}/24 dev lab`);
}

createBridge();

export function createPort() {
  const tap = `tap${++last}`;
  ip(`tuntap add ${tap} mode tap`);
  ip(`link set ${tap} master lab up`);
  return { tap, address: `10.7.0.${last}`, mac: `fa:16:3e:00:00:${last.toString(16).padStart(2, '0')}` };
}
