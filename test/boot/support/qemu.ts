import { randomUUID } from 'node:crypto';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { folderWith, output, read, run } from '../../support/project.ts';
import { eventually, patiently, start } from '../../support/servers.ts';
import { createPort, HOST } from './network.ts';
import { IMAGE } from './prepare.ts';

const CPU = read('/proc/cpuinfo');
const HAS_KVM = /\b(?:vmx|svm)\b/.test(CPU) && run('test', ['-w', '/dev/kvm']).status === 0;

/**
 * kubeadm's time limits are too short for emulation on a busy host. A kernel that is told of a faster counter than it
 * has keeps slower time, which stretches them all and leaves the user data alone.
 */
const SLOWDOWN = 3;
const slowClock = () => `tsc=reliable tsc_early_khz=${Math.round(/cpu MHz\s*: (.*)/.exec(CPU)[1] * 1000 * SLOWDOWN)}`;

const KERNEL_FLAGS = [
  'root=/dev/nvme0n1 rw console=ttyS0 quiet panic=-1 net.ifnames=0',
  'mitigations=off cryptomgr.notests no_timer_check nowatchdog init_on_alloc=0 audit=0 apparmor=0 norandmaps',
  ...(HAS_KVM ? [] : [slowClock()]),
];
const WITHOUT_KUBEADM = 'systemd.setenv=PATH=/opt/lab/cheap:/usr/sbin:/usr/bin';

/** As Nova writes it. */
function configDrive({ name, ...metadata }, { address, mac }, userData) {
  const routes = [{ network: '0.0.0.0', netmask: '0.0.0.0', gateway: HOST.proxy }];
  const files = folderWith({
    'openstack/latest/user_data': userData,
    'openstack/latest/meta_data.json': JSON.stringify({ name, hostname: `${name}.novalocal`, ...metadata }),
    'openstack/latest/network_data.json': JSON.stringify({
      links: [{ id: 'port', type: 'phy', ethernet_mac_address: mac }],
      networks: [{ id: 'lab', link: 'port', type: 'ipv4', ip_address: address, netmask: '255.255.255.0', routes }],
    }),
  });
  const drive = join(folderWith(), 'drive.iso');
  output('genisoimage', ['-quiet', '-R', '-V', 'config-2', '-o', drive, files]);
  return drive;
}

/** Starts a virtual machine. `run` gives a command's output once cloud-init has ended, whether well or not. */
export async function startMachine(name, userData, { cheap = false, disks = [], keyPair }) {
  const [uuid, port, socketPath] = [randomUUID(), createPort(), join(folderWith(), 'shell')];
  const metadata = { name, uuid, devices: disks.flatMap(({ device }) => device ?? []), public_keys: keyPair };
  const listener = createServer().listen(socketPath).unref();
  const qemu = start('qemu-system-x86_64', [
    ...(HAS_KVM ? '-accel kvm -cpu host' : '-accel tcg -cpu Westmere').split(' '),
    ...`-smp ${cheap ? 1 : 2} -m 2048 -nodefaults -display none -no-reboot -serial stdio`.split(' '),
    ...['-kernel', join(IMAGE.folder, 'vmlinux'), '-append', [...KERNEL_FLAGS, cheap ? WITHOUT_KUBEADM : ''].join(' ')],
    ...[
      '-drive',
      `file=${IMAGE.folder}/disk.raw,format=raw,if=none,id=root,snapshot=on`,
      '-device',
      'nvme,drive=root,serial=root',
    ],
    ...['-drive', `file=${configDrive(metadata, port, userData)},format=raw,if=virtio,readonly=on`],
    ...disks.flatMap(({ args }) => args),
    ...[
      '-netdev',
      `tap,id=lab,ifname=${port.tap},script=no,downscript=no`,
      '-device',
      `virtio-net-pci,netdev=lab,mac=${port.mac},romfile=`,
    ],
    ...[
      '-chardev',
      `socket,id=shell,path=${socketPath}`,
      '-device',
      'virtio-serial-pci',
      '-device',
      'virtserialport,chardev=shell,name=shell',
    ],
  ]);
  let socket;
  listener.once('connection', (connection) => (socket = connection.unref()));
  await eventually('QEMU', () => socket, qemu.log);
  const answers = [];
  createInterface({ input: socket }).on('line', (line) => answers.push(Buffer.from(line, 'base64').toString()));

  let asked = 0;
  async function runInside(command) {
    const index = ++asked;
    await patiently(`the end of cloud-init on ${name}`, () => answers.length > 0, qemu.log);
    socket.write(`${Buffer.from(command).toString('base64')}\n`);
    await eventually(command, () => answers.length > index, qemu.log);
    return answers[index];
  }
  return { name, uuid, address: port.address, run: runInside, log: qemu.log, stop: qemu.stop };
}
