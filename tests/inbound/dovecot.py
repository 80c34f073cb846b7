"""A real IMAP server on loopback, with one mailbox."""

import getpass
import grp
import imaplib
import ipaddress
import os
import pwd
import shutil
import subprocess
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from urllib.parse import quote

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.servers import Server, free_port, listening, program, wait_for

PASSWORD = "pa55/w@rd"

_CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/certificate.pem
ssl_key = <{folder}/key.pem
disable_plaintext_auth = no
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_fsync = never
imap_fetch_failure = {fetch_failure}
mail_location = maildir:{folder}/mail/%u
passdb {{
  driver = passwd-file
  args = {folder}/locked
  deny = yes
}}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {secure_port}
  }}
}}
"""


class Dovecot(Server):
    def __init__(self, fetch_failure="disconnect-immediately"):
        """With "no-after" it answers NO for a damaged message, as Gmail does."""
        super().__init__()
        self._program = program("dovecot", "/usr/sbin")
        self._arrivals = count(1)  # Dovecot numbers new files in the order of their names
        self.secure_port, self.user = free_port(), "organiser"
        self.folder = Path(tempfile.mkdtemp(prefix="turnpost-imap-"))
        self.folder.chmod(0o755)
        self.certificate = self.folder / "certificate.pem"
        self._certify()
        user = "nobody" if os.geteuid() == 0 else getpass.getuser()
        group = grp.getgrgid(pwd.getpwnam(user).pw_gid).gr_name
        (self.folder / "mail").mkdir()
        shutil.chown(self.folder / "mail", user, group)
        places = {"folder": self.folder, "port": self.port, "secure_port": self.secure_port}
        places["fetch_failure"] = fetch_failure
        text = _CONFIGURATION.format(user=user, group=group, password=PASSWORD, **places)
        (self.folder / "locked").touch()
        (self.folder / "dovecot.conf").write_text(text)

    def url(self, *, secure=False, password=PASSWORD, folder=""):
        scheme, port = ("imaps", self.secure_port) if secure else ("imap", self.port)
        return f"{scheme}://{self.user}:{quote(password, safe='')}@127.0.0.1:{port}/{folder}"

    def start(self):
        self.process = subprocess.Popen([self._program, "-F", "-c", self.folder / "dovecot.conf"])
        wait_for(lambda: listening(self.port), "Dovecot")

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def client(self):
        """The owner's own mail program."""
        client = imaplib.IMAP4("127.0.0.1", self.port)
        client.login(self.user, PASSWORD)
        return client

    def put(self, *messages, folder="INBOX", flags=None):
        with self.client() as client:
            for message in messages:
                raw = message if isinstance(message, bytes) else message.as_bytes()
                assert client.append(folder, flags, None, raw)[0] == "OK"

    def deliver(self, message, *, damaged=False):
        """With no password, to a folder that has been opened. Returns what mends the damage."""
        inbox, name = self.folder / "mail" / self.user, f"{next(self._arrivals)}.loopback"
        (inbox / "tmp" / name).write_bytes(message.as_bytes())
        (inbox / "tmp" / name).chmod(0 if damaged else 0o644)
        (inbox / "tmp" / name).rename(inbox / "new" / name)
        return lambda: next(inbox.glob(f"*/{name}*")).chmod(0o644)

    def set_readable(self, readable):
        """Damages or mends every message."""
        for path in (self.folder / "mail" / self.user).glob("*/*"):
            path.chmod(0o644 if readable else 0)

    def refuse_password(self, refusing=True):
        """Restarts, so that whoever is signed in has to sign in again."""
        self.stop()
        (self.folder / "locked").write_text(f"{self.user}:\n" if refusing else "")
        self.start()

    def _certify(self):
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Loopback")])
        now, host = datetime.now(UTC), x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
        span = (now - timedelta(days=20_000), now + timedelta(days=20_000))
        builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *span)
        builder = builder.add_extension(x509.SubjectAlternativeName([host]), critical=False)
        pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
        self.certificate.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
        secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
        (self.folder / "key.pem").write_bytes(secret)
