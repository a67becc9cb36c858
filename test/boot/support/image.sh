#!/usr/bin/env bash
# Builds vmlinux and disk.raw in the current folder, from Debian's packages, the Kubernetes programs on the PATH and
# ./etcd. It needs root.
set -euo pipefail
root=$PWD/root
kubernetes=$(dirname "$(command -v kubeadm)")

install_debian() {
  # tiny-initramfs only keeps the slow initramfs-tools out: the kernel has its disk's drivers built in.
  local packages=(linux-image-cloud-amd64 tiny-initramfs systemd-sysv udev dbus cloud-init containerd runc
    containernetworking-plugins iptables iproute2 ca-certificates openssh-server sudo busybox-static procps
    e2fsprogs xfsprogs)
  apt-config dump Acquire >apt.conf
  mmdebstrap --quiet --variant=apt --aptopt="$PWD/apt.conf" --include="${packages[*]}" trixie "$root"
  # mmdebstrap copies the first two from the host.
  : >"$root/etc/resolv.conf"
  echo localhost >"$root/etc/hostname"
  echo '127.0.0.1 localhost' >"$root/etc/hosts"
  : >"$root/etc/machine-id"
  rm "$root"/etc/ssh/ssh_host_*
}

# QEMU can start an unpacked kernel, which saves unpacking it under emulation. The offsets are those of Linux's x86
# boot protocol: setup_sects, payload_offset and payload_length.
unpack_kernel() {
  local kernel=("$root"/boot/vmlinuz-*)
  field() { od -An -tu"$2" -j"$(($1))" -N"$2" "${kernel[0]}"; }
  dd if="${kernel[0]}" iflag=skip_bytes,count_bytes bs=1M status=none \
    skip=$((($(field 0x1f1 1) + 1) * 512 + $(field 0x248 4))) count=$(($(field 0x24c 4) - 4)) | zstd -d >vmlinux
}

configure() {
  cp -r --preserve=mode "$(dirname "$0")/guest/." "$root"
  install "$kubernetes"/{kubeadm,kubelet} "$root/usr/bin"
  chroot "$root" update-ca-certificates --fresh >/dev/null
  chroot "$root" systemctl --quiet enable kubelet lab-shell systemd-networkd
  # What follows only shortens the boot.
  chroot "$root" systemctl --quiet mask getty.target timers.target {serial-getty@ttyS0,ldconfig,sshd-keygen,modprobe@}.service \
    systemd-{logind,firstboot,hwdb-update,journal-catalog-update,journal-flush,sysusers,update-done}.service \
    systemd-{pstore,binfmt,random-seed,machine-id-commit,networkd-wait-online,network-generator}.service \
    {dev-hugepages,dev-mqueue,sys-fs-fuse-connections,sys-kernel-config,sys-kernel-debug,sys-kernel-tracing}.mount
  rm "$root"/usr/lib/systemd/system-generators/systemd-*
}

# No registry can be reached, so one container image goes under every name that kubeadm asks for.
import_containers() {
  mkdir -p layer/{usr/local/bin,bin,lib64}
  cp etcd "$kubernetes"/kube-{apiserver,controller-manager,scheduler} layer/usr/local/bin
  # conda-forge's programs are static, yet name glibc's loader.
  cp -L "$root/usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2" layer/lib64
  for name in sh sleep; do cp "$root/usr/bin/busybox" "layer/bin/$name"; done
  printf '#!/bin/sh\nexec sleep inf\n' | install /dev/stdin layer/usr/local/bin/kube-proxy
  tar -C layer -cf layer.tar .

  local names digest
  names=$(kubeadm config images list --kubernetes-version "$(kubeadm version -o short)" | sed 's/.*/"&"/' | paste -sd,)
  digest=$(sha256sum <layer.tar | cut -c-64)
  echo '[{"Config": "config.json", "Layers": ["layer.tar"], "RepoTags": ["pause.test/pause:1", '"$names"']}]' >manifest.json
  echo '{"architecture": "amd64", "os": "linux", "rootfs": {"type": "layers", "diff_ids": ["sha256:'"$digest"'"]},
    "config": {"Env": ["PATH=/usr/local/bin:/bin"], "Entrypoint": ["sleep", "inf"]}}' >config.json

  # The guest's own containerd unpacks it now, at the host's speed.
  tar -c manifest.json config.json layer.tar | unshare --mount --net --pid --fork sh -ec '
    mount --rbind "$0" "$0"; mount -t proc proc "$0/proc"; mount -t tmpfs tmpfs "$0/run"
    chroot "$0" containerd --log-level error &
    until [ -S "$0/run/containerd/containerd.sock" ]; do kill -0 $!; sleep 0.2; done
    chroot "$0" ctr --namespace k8s.io images import - >/dev/null
    sleep 1; kill $!; wait' "$root"
}

install_debian
unpack_kernel
configure
import_containers
mke2fs -q -t ext4 -O ^has_journal -E lazy_itable_init=0 -d "$root" disk.raw 8G >/dev/null
cp "$root/usr/bin/busybox" .
rm -rf "$root" layer layer.tar ./*.json apt.conf etcd
