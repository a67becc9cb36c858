import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { bootstrapConfigs } from '../../parts/kubeadm-bootstrap/objects.ts';
import { decodeContent } from '../../parts/cloud-init/files.ts';
import { intentOf, objectsOf } from '../support/intents.ts';
import { cinderVolume, diskImage, novaLocalDisk, nvmeDisk, scsiDisks, withFiles } from './support/disks.ts';
import { bootCheaply, faultsOf, labCluster, startLab } from './support/lab.ts';

// Cheap boots with further disks. The machines are OpenStack's, and run the other providers' scripts by hand.

const SCRIPT = '/etc/capifold/mount-disk';
const mounted = (mount, more = {}) => ({ size: '1Gi', mount, ...more });
let server, worker, control;

/** The script and its calls, as an example's control plane gets them with these disks. */
function mountingOn(example, disks) {
  const [{ files, preKubeadmCommands }] = bootstrapConfigs(objectsOf(intentOf(example, { controlPlane: { disks } })));
  const calls = preKubeadmCommands.filter((command) => command.includes(SCRIPT));
  return { script: decodeContent(files.find(({ path }) => path === SCRIPT)), calls };
}

const carryOut = ({ script, calls }) =>
  worker.run(`echo ${btoa(script)} | base64 -d >${SCRIPT}; (${calls.join('\n')}) && echo done`);
const deviceAt = async (path, column) =>
  (await worker.run(`lsblk -no ${column} "$(findmnt -no SOURCE --mountpoint ${path})"`)).trim();

const [IMAGES, KEPT] = [
  cinderVolume('images', diskImage(2)),
  cinderVolume('kept', withFiles({ ledger: 'from before\n' })),
];

test.before(async () => {
  server = await startLab();
  const general = {
    disks: {
      images: mounted('/var/lib/containerd', { filesystem: 'xfs' }),
      kept: mounted('/mnt/kept'),
      scratch: mounted('/mnt/kept/scratch', { local: true }),
    },
    nodes: { commands: { before: ['findmnt -no TARGET --target /mnt/kept/ledger >/run/seen'] } },
  };
  const disks = [
    ...[KEPT, novaLocalDisk('scratch'), IMAGES, nvmeDisk('sdg'), nvmeDisk('sdf')],
    scsiDisks(diskImage(3, ['mkfs.ext4', '-q']), diskImage(3), diskImage(4), diskImage(3)),
  ];
  const swap = cinderVolume('etcd', diskImage(1, ['mkswap', '--quiet', '--label', 'foreign']));
  const controlPlane = { disks: { etcd: mounted('/var/lib/etcd') } };
  control = await bootCheaply(server, labCluster('foreign', { controlPlane }), 'control-plane', { disks: [swap] });
  worker = await bootCheaply(server, labCluster('sound', { pools: { general } }), 'general', { disks });
});

test("each volume is found by its tag, and mounted before the user's commands", async () => {
  assert.equal(await faultsOf(worker), []);
  assert.equal(
    [await deviceAt('/var/lib/containerd', 'SERIAL'), await deviceAt('/mnt/kept', 'SERIAL')],
    [IMAGES, KEPT].map(({ device }) => device.serial.slice(0, 20)),
  );
  assert.is(await worker.run('cat /run/seen'), '/mnt/kept\n');
});

test('a local disk is found by its address, and taken from /mnt, where cloud-init put it', async () => {
  const local = 'readlink -f /dev/disk/by-path/pci-0000:00:1e.0';
  assert.is(await worker.run('findmnt -no SOURCE /mnt/kept/scratch'), await worker.run(local));
  assert.is(await worker.run('findmnt /mnt; grep -w cloudconfig /etc/fstab'), '');
});

test('a disk that holds files keeps them', async () => {
  assert.is(await worker.run('cat /mnt/kept/ledger'), 'from before\n');
});

test("containerd runs on its disk, with the images that the machine's image had", async () => {
  assert.match(await worker.run('ctr --namespace k8s.io images list --quiet'), 'pause.test/pause:1');
  assert.match(await worker.run('ls -l /proc/$(pidof containerd)/fd'), /containerd\/[\w.]+\/meta\.db\n/);
});

test('fstab brings the mounts back', async () => {
  const again = 'umount /mnt/kept/scratch /mnt/kept; mount --all; findmnt -rno TARGET --submounts /mnt/kept';
  assert.is(await worker.run(again), '/mnt/kept\n/mnt/kept/scratch\n');
});

test("vSphere's script tells disks apart by size and order, and leaves the image's own of the same size", async () => {
  const disks = Object.fromEntries(
    Object.entries({ a: '3Gi', b: '4Gi', c: '3Gi' }).map(([name, size]) => [name, mounted(`/srv/${name}`, { size })]),
  );
  assert.is(await carryOut(mountingOn('vsphere-no-zones', disks)), 'done\n');
  for (const [index, name] of Object.keys(disks).entries())
    assert.is(await deviceAt(`/srv/${name}`, 'SERIAL'), `unit${index + 1}`);
});

test("AWS's script asks each NVMe controller for its name", async () => {
  const { script, calls } = mountingOn('aws-edge', {
    f: mounted('/srv/f', { size: '8Gi' }),
    g: mounted('/srv/g', { size: '8Gi' }),
  });
  // QEMU cannot fill the vendor's part of the identity, so the serial number's place stands in for it.
  assert.is(await carryOut({ script: script.replace('[3072:3104]', '[4:24]'), calls }), 'done\n');
  assert.equal([await deviceAt('/srv/f', 'SERIAL'), await deviceAt('/srv/g', 'SERIAL')], ['sdf', 'sdg']);
});

test('control: a disk with other data is left as it is, and kubeadm does not run', async () => {
  assert.not.equal(await faultsOf(control), []);
  assert.match(control.log(), 'mount-disk: etcd holds data, but no file system');
  assert.match(await control.run('blkid; cat /run/order'), /LABEL="foreign"[^]*No such file/);
});

test.after(() => server?.stop());
test.run();
