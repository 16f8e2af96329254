#!/usr/bin/env bash
# A throwaway PostgreSQL server on loopback, for tests: postgres.sh start FOLDER PORT | crash FOLDER
set -euo pipefail
folder=$2
bin=$(find /usr/lib/postgresql -name pg_ctl -printf '%h\n' 2>/dev/null | sort -V | tail -n 1 || true)
PATH=${bin:+$bin:}$PATH
cd /

# PostgreSQL refuses to run as root.
as_owner() { if [ "$(id -u)" = 0 ]; then runuser -u postgres -- env PATH="$PATH" "$@"; else "$@"; fi; }

if [ "$1" = crash ]; then
  as_owner pg_ctl stop --silent --mode immediate --pgdata "$folder/data"
  exit
fi
if [ ! -d "$folder/data" ]; then
  if [ "$(id -u)" = 0 ]; then chown postgres "$folder"; fi
  as_owner initdb --pgdata "$folder/data" --username postgres --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null
fi
as_owner pg_ctl start --silent --wait --pgdata "$folder/data" --log "$folder/log" --options "-h 127.0.0.1 -p $3 -k $folder"
