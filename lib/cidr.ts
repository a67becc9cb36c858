import ipaddr from 'ipaddr.js';

/** An IPv4 range, with addresses as unsigned numbers. */
export interface Range {
  first: number;
  prefix: number;
  size: number;
}

/** Only four plain decimals: Go's parser refuses the octal and short forms that others take. */
export function isAddress(text: string): boolean {
  return ipaddr.IPv4.isValidFourPartDecimal(text);
}

export function isIPv6(text: string): boolean {
  return ipaddr.IPv6.isValid(text.replace(/^\[|\](?::\d+)?$|\/\d+$/g, ''));
}

export function addressNumber(text: string): number {
  return text.split('.').reduce((number, octet) => number * 256 + Number(octet), 0);
}

export function addressText(number: number): string {
  return [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join('.');
}

export function isCidr(text: string): boolean {
  const address = /^(.*)\/(?:[12]?\d|3[0-2])$/.exec(text)?.[1];
  return address !== undefined && isAddress(address);
}

/** A bare address counts as a range of one. */
export function rangeOf(cidr: string): Range {
  const [address = '', bits = '32'] = cidr.split('/');
  const prefix = Number(bits);
  const size = 2 ** (32 - prefix);
  return { first: Math.floor(addressNumber(address) / size) * size, prefix, size };
}

export function rangeText({ first, prefix }: Pick<Range, 'first' | 'prefix'>): string {
  return `${addressText(first)}/${prefix}`;
}

export function contains(outer: string, inner: string): boolean {
  const [a, b] = [rangeOf(outer), rangeOf(inner)];
  return a.first <= b.first && b.first + b.size <= a.first + a.size;
}

export function overlaps(a: string, b: string): boolean {
  return contains(a, b) || contains(b, a);
}

/** Part `index` of a range that is cut into `parts`, a power of two. */
export function slice(cidr: string, parts: number, index: number): string {
  const { first, prefix, size } = rangeOf(cidr);
  return rangeText({ first: first + (size / parts) * index, prefix: prefix + Math.log2(parts) });
}
