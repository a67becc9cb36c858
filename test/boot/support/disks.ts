import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { folderWith, output } from '../../support/project.ts';

// The further disks of a virtual machine. Each has QEMU's arguments and, on OpenStack, its entry in Nova's metadata.

let count = 0;

/** An image of a disk: blank, or as a command such as mkfs leaves it. */
export function diskImage(gibibytes = 1, [program, ...args] = []) {
  const file = join(folderWith(), 'disk.raw');
  output('truncate', [`--size=${gibibytes}G`, file]);
  if (program) output(program, [...args, file]);
  return file;
}

export const withFiles = (files) => diskImage(1, ['mkfs.ext4', '-q', '-d', folderWith(files)]);

function attached(file, device) {
  const id = `disk${++count}`;
  return ['-drive', `file=${file},format=raw,if=none,id=${id}`, '-device', `${device},drive=${id}`];
}

export function cinderVolume(tag, file = diskImage()) {
  const serial = randomUUID();
  return {
    args: attached(file, `virtio-blk-pci,serial=${serial}`),
    device: { type: 'disk', bus: 'pci', address: '0000:00:1f.0', serial, tags: [tag] },
  };
}

/** It has no serial number, and Nova has formatted it. */
export function novaLocalDisk(tag) {
  return {
    args: attached(diskImage(1, ['mkfs.ext4', '-q', '-L', 'ephemeral0']), 'virtio-blk-pci,addr=0x1e'),
    device: { type: 'disk', bus: 'pci', address: '0000:00:1e.0', tags: [tag] },
  };
}

export const nvmeDisk = (serial) => ({ args: attached(diskImage(), `nvme,serial=${serial}`) });

/** On one paravirtual controller, as vSphere has them. */
export const scsiDisks = (...files) => ({
  args: [
    ...['-device', 'pvscsi,id=scsi'],
    ...files.flatMap((file, unit) => attached(file, `scsi-hd,bus=scsi.0,scsi-id=${unit},serial=unit${unit}`)),
  ],
});
