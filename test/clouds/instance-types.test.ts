import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { boundsOfType, hasGpu, isArm } from '../../parts/aws/instance-types.ts';
import { output } from '../support/project.ts';
import { MOTO } from './support/prepare.ts';

// moto carries a copy of what EC2 says about its instance types.

const DUMP =
  'import json; from moto.ec2.models.instance_types import INSTANCE_TYPES as t; print(json.dumps(list(t.values())))';
const TYPES = JSON.parse(output(join(MOTO.folder, 'bin/python'), ['-c', DUMP]));
const misjudged = (guess, truth) =>
  TYPES.filter((type) => guess(type.InstanceType) !== truth(type)).map(({ InstanceType }) => InstanceType);

test("a type's name tells its architecture", () => {
  assert.ok(TYPES.length > 800);
  assert.equal(
    misjudged(isArm, ({ ProcessorInfo }) => ProcessorInfo.SupportedArchitectures[0].startsWith('arm64')),
    [],
  );
});

test("a type's name tells whether it has a GPU", () => {
  assert.equal(
    misjudged(hasGpu, ({ GpuInfo }) => GpuInfo !== undefined),
    [],
  );
});

test("a type's name tells whether it is too small for a control plane", () => {
  const isSmall = ({ cpu, memory }) => cpu < 2 || memory < 1700;
  const sizeOf = ({ VCpuInfo, MemoryInfo }) => ({ cpu: VCpuInfo.DefaultVCpus, memory: MemoryInfo.SizeInMiB });
  assert.equal(
    misjudged(
      (name) => isSmall(boundsOfType(name)),
      (type) => isSmall(sizeOf(type)),
    ),
    [],
  );
});

test.run();
