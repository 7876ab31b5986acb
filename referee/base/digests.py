"""SHA-256, which names pictures and folders of backups."""


def digest_of(data: bytes) -> str:
    # Imported late, as it loads OpenSSL.
    import hashlib

    return hashlib.sha256(data).hexdigest()
