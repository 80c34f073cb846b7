"""Opens an opaquely signed S/MIME mail, and tells an encrypted one. No signature is checked."""

from email.message import Message

from asn1crypto.cms import ContentInfo

_WRAPPED = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_ENCRYPTED = ("multipart/encrypted", "application/x-microsoft-rpmsg-message")


def is_wrapped(part: Message) -> bool:
    return part.get_content_type() in _WRAPPED and part.get_payload() != ""


def is_encrypted(part: Message) -> bool:
    return part.get_content_type() in _ENCRYPTED


def signed_content(part: Message) -> bytes | None:
    """None if it is encrypted. Raises `ValueError` or `TypeError` if it is damaged."""
    wrapper = ContentInfo.load(part.get_payload(decode=True))
    if wrapper["content_type"].native != "signed_data":
        return None
    content = wrapper["content"]["encap_content_info"]["content"].native
    if not isinstance(content, bytes):
        raise ValueError("The signature holds no mail.")
    return content
