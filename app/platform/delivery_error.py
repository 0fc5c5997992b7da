class DeliveryError(Exception):
    """Its text is for the member and the log, so it holds no address and no secret.

    A final one is a refusal that trying again would not change.
    """

    def __init__(self, cause: str, *, is_final: bool) -> None:
        super().__init__(cause)
        self.is_final = is_final
