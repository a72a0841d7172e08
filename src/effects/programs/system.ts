import type { Spec, Table } from '../program';
import { does, texts } from './common';

const wipesDisk = does('wreck', 'erases or repartitions %s');
const changesAccounts = does('widen-access', 'changes who can use this machine');
const changesFirewall = does('widen-access', "changes this machine's firewall");

/** Looks when it has no operands, and otherwise changes a setting. */
const setsIfGiven: Spec = {
  does: (run) =>
    run.as(
      run.options.operands.length > 0 && !/^(?:status|show|list)/.test(run.options.operands[0]?.text ?? '')
        ? 'configure'
        : 'inspect',
    ),
};

const formats: Spec = {
  values: '-t -L -n -b',
  // An image file is only a file.
  does: (run) => {
    const images = run.options.operands.filter(
      ({ text }) => /\.(?:img|iso|raw|ext\d)$|swapfile$/.test(text) && !text.startsWith('/dev/'),
    );
    return images.length > 0 ? images.forEach((image) => run.write(image)) : run.as(wipesDisk);
  },
};

export const systemPrograms: Table = {
  'df lsblk blkid findmnt lscpu lsmem lspci lsusb lsmod lshw dmidecode sensors lsb_release sw_vers system_profiler getconf locale tty stty w who users last groups getent dmesg netstat ss arp':
    'inspect',
  'type whereis whatis apropos info tldr help history compgen locate mdfind rocm-smi nvtop gpustat xcode-select xcrun vm_stat ioreg say notify-send':
    'inspect',
  man: { runs: '-P --pager', does: 'inspect' },
  'nvidia-smi': {
    longFlags: true,
    when: { '-r --gpu-reset -pl -pm -mig -ac -lgc -c -e': 'configure' },
    does: 'inspect',
  },
  journalctl: {
    when: {
      '--vacuum-time --vacuum-size --vacuum-files': does('remote-destroy', "deletes the system's logs"),
    },
    does: 'inspect',
  },
  'mkfs mke2fs mkswap newfs mkdosfs mkntfs': formats,
  'blkdiscard lvremove vgremove pvremove lvreduce pvcreate': wipesDisk,
  wipefs: { when: { '-n --no-act': 'inspect', '-a -o --all --offset': wipesDisk }, does: 'inspect' },
  'fdisk sfdisk gdisk cfdisk sgdisk parted': (run) =>
    run.as(
      texts(run.args).some((text) => /^(?:-l|--list|-p|--print|print|--dump)$/.test(text)) &&
        !texts(run.args).some((text) => /^(?:mk|rm$|-[Zzod]$|--zap)/.test(text))
        ? 'inspect'
        : wipesDisk,
    ),
  diskutil: (run) =>
    run.as(
      texts(run.args).some((text) => /erase|zero|random|partition|reformat|delete/i.test(text))
        ? wipesDisk
        : /^(?:list|info)$/.test(run.args[0]?.text ?? '')
          ? 'inspect'
          : 'configure',
    ),
  cryptsetup: {
    sub: { 'luksFormat erase luksErase luksKillSlot': wipesDisk, 'status luksDump': 'inspect' },
    does: 'configure',
  },
  'zfs zpool btrfs tmutil': (run) =>
    run.as(
      texts(run.args).some((text) => /^(?:destroy|delete\w*|rollback|labelclear)$/.test(text))
        ? does('remote-destroy', 'destroys a file system or its snapshots')
        : setsIfGiven,
    ),
  'restic borg': {
    values: '-r --repo',
    sub: {
      'snapshots list ls check info stats diff': 'remote-read',
      'forget prune delete compact': does('remote-destroy', 'deletes backups'),
    },
  },
  'mount umount swapon swapoff modprobe rmmod insmod hostname hostnamectl timedatectl localectl nmcli route fsck':
    setsIfGiven,
  ifconfig: (run) => run.as(run.args.length > 1 ? 'configure' : 'inspect'),
  ip: (run) =>
    run.as(
      texts(run.args).some((text) => /^(?:add|del|delete|set|flush|change|replace)$/.test(text))
        ? 'configure'
        : 'inspect',
    ),
  sysctl: (run) => run.as(texts(run.args).some((text) => /=|^-[wp]$/.test(text)) ? 'configure' : 'inspect'),
  defaults: { sub: { 'read read-type domains find': 'inspect' }, does: 'configure' },
  xattr: { when: { '-d -c -w': 'configure' }, does: 'inspect' },
  'useradd adduser usermod userdel deluser groupadd groupdel groupmod gpasswd passwd chpasswd visudo setcap dscl sysadminctl':
    changesAccounts,
  'chsh update-rc.d chkconfig setx': does('persist', 'changes how this machine starts your sessions'),
  'iptables ip6tables pfctl': {
    when: {
      '-L -S -s --list --list-rules': { when: { '-A -I -D -F -P': changesFirewall }, does: 'inspect' },
    },
    does: changesFirewall,
  },
  'ufw nft': { sub: { 'status list show': 'inspect' }, does: changesFirewall },
  'firewall-cmd': (run) =>
    run.as(
      texts(run.args).every((text) => /^--(?:list|get|state|query|zone)/.test(text))
        ? 'inspect'
        : changesFirewall,
    ),
  'setenforce csrutil spctl': {
    sub: { status: 'inspect' },
    when: { '--status': 'inspect' },
    does: does('widen-access', "turns off one of the system's protections"),
  },
  osascript: does('concealed', 'runs AppleScript, which Leeway does not read'),
};
