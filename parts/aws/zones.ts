import type { Report } from '../../intent/rules/rule.ts';

export type ZoneType = 'regular' | 'local' | 'wavelength';

export interface Zone {
  name: string;
  region: string;
  type: ZoneType;
  /** For an edge zone, the group that an account opts in to. */
  group?: string;
}

const R = '(?:[a-z]{2}(?:-(?:gov|iso[a-z]?))?|eusc-[a-z]{2})-[a-z]+-\\d+';
export const REGION = new RegExp(`^${R}$`);

const FORMS: [ZoneType, RegExp][] = [
  ['regular', new RegExp(`^(?<region>${R})[a-z]$`)],
  ['local', new RegExp(`^(?<group>(?<region>${R})-[a-z]{3}-\\d+)[a-z]$`)],
  ['wavelength', new RegExp(`^(?<group>(?<region>${R})-wl\\d+)-[a-z]{3}-wlz-\\d+$`)],
  ['wavelength', new RegExp(`^(?<group>(?<region>${R})-[a-z]{3}-wlz-\\d+)[a-z]$`)],
];

export const ZONE_TITLES: Record<ZoneType, string> = {
  regular: 'regular zone',
  local: 'Local Zone',
  wavelength: 'Wavelength Zone',
};

export function parseZone(name: string | undefined = ''): Zone | undefined {
  for (const [type, form] of FORMS) {
    const { region, group } = form.exec(name)?.groups ?? {};
    if (region) return { name, region, type, group };
  }
  return undefined;
}

export function isEdge(name: string | undefined): boolean {
  return parseZone(name)?.group !== undefined;
}

export const isWavelength = (name: string | undefined): boolean => parseZone(name)?.type === 'wavelength';

/** Reports a name that is not a zone of the region, saying what it is instead. */
export function checkZoneName(name: string, region: string, report: Report): void {
  const at = ['zones', name];
  const zone = parseZone(name);
  const lookUp = (filter: string) =>
    `find the name with: aws ec2 describe-availability-zones --region ${region} --all-availability-zones --filters ${filter}`;
  if (zone) {
    if (zone.region !== region)
      report(
        at,
        `the zone ${name} is in ${zone.region}, not in the cluster's region ${region}`,
        `use a zone such as ${region}a`,
      );
  } else if (REGION.test(name)) report(at, `${name} is a region, not a zone`, `add a zone's letter, as in ${name}a`);
  else if (/^[a-z]{3,5}\d+(?:-\w+)*-(?:az|wlz)\d+$/.test(name)) {
    report(at, `${name} is a zone id, not a zone name`, lookUp(`Name=zone-id,Values=${name}`));
  } else if (parseZone(`${name}a`) ?? parseZone(`${name}-xyz-wlz-1`)) {
    report(at, `${name} is a zone group, not a zone`, lookUp(`Name=group-name,Values=${name}`));
  } else report(at, `${name} is not the name of an AWS zone`, `use a name such as ${region}a`);
}

/** As an ARN has it. Undefined for the sovereign and isolated regions, which have several. */
export function partitionOf(region: string): string | undefined {
  if (/^eusc-|-iso[a-z]?-/.test(region)) return undefined;
  return region.startsWith('cn-') ? 'aws-cn' : region.includes('-gov-') ? 'aws-us-gov' : 'aws';
}

/** Undefined for a name or an alias, which is of whichever region uses it. */
export const regionInArn = (name: string | undefined): string | undefined =>
  name?.startsWith('arn:') ? name.split(':')[3] : undefined;
