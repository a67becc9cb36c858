// What the name of an instance type gives away. test/clouds/instance-types.test.ts holds this to EC2's own list.

export const isArm = (type: string): boolean => /^(?:a1|[a-z]+\d+g[a-z]*|p6e-gb\d+|mac2|mac-m\d\w*)[.-]/.test(type);

export const hasGpu = (type: string): boolean => /^(?:g|gr|p)\d/.test(type);

export const hasNvidiaGpu = (type: string): boolean => hasGpu(type) && !type.startsWith('g4ad');

export const hasNeuron = (type: string): boolean => /^(?:inf|trn)\d/.test(type);

/** Only for the smallest types. */
export function boundsOfType(type: string): { cpu?: number; memory?: number } {
  if (/\.(?:nano|micro)$/.test(type)) return { memory: 1024 };
  return /^(?:t2|m1)\.small$|^(?!t|c1\.)[^.]+\.medium$/.test(type) ? { cpu: 1 } : {};
}
