#!/bin/sh
# Runs a command beside a one-node Slurm cluster of its own. It needs root.
#
#   with-cluster.sh STATE_FOLDER COMMAND...
#
# The cluster has only a private loopback to talk on, and ends with the command, as this script
# is the first process of a new pid namespace. Each job that ends is a line of STATE_FOLDER/jobs.
set -eu

if [ $$ != 1 ]; then
    exec unshare --net --uts --pid --mount-proc --kill-child sh "$0" "$@"
fi

mkdir -p "$1/controller" "$1/node"
state=$(realpath "$1")
shift

hostname localhost
ip link set lo up
# With 127.0.0.1 alone, getaddrinfo takes the machine to have no IPv4.
ip address add 127.0.0.2/8 dev lo

export SLURM_CONF="$state/slurm.conf"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$state/jobs
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
PropagateResourceLimits=NONE
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=exams Nodes=localhost State=UP
CONF

mungekey --create --keyfile="$state/munge.key"
munged --force --key-file="$state/munge.key" --socket="$state/munge.socket" \
    --pid-file="$state/munge.pid" --log-file="$state/munge.log" --seed-file="$state/munge.seed"
slurmctld
slurmd

if ! timeout 60 sh -c 'until sinfo --noheader --format=%t | grep -qx idle; do sleep 0.2; done'; then
    cat "$state"/*.log >&2
    exit 1
fi
"$@"
